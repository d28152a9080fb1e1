name: Reparto de traducciones
language: es
trigger: Empieza cuando entra un encargo nuevo en la plataforma, sea la hora que sea.
reads: Necesito los datos del encargo, cuántas palabras tiene, qué traductores están libres y si tienen firmado el acuerdo de confidencialidad.
steps: Leo el encargo y saco el recuento del documento; si es un escaneo ilegible, pido otra copia al cliente y espero. Después busco a alguien disponible, compruebo su acuerdo y le asigno el trabajo, aunque por encima de nueve céntimos la palabra tiene que aprobarlo la coordinadora. Al final escribo al cliente con la fecha de entrega.
exceptions: Lo habitual es que no haya nadie libre para ese idioma, y entonces se lo dejo a la coordinadora. Si el cliente cancela, en el momento que sea, lo dejo todo y no sigo.
approvals: Las juradas no las asigno sin el visto bueno de dirección. Y lo de los nueve céntimos se ha quedado viejo, desde enero son once.
closing: He terminado cuando el trabajo tiene traductor y el cliente tiene fecha.
never: Jamás se asigna dos veces el mismo encargo, ni se escribe a nadie de rivalingua.example, que es la competencia. Tampoco hablamos mal de un traductor delante del cliente.
